"""What is learned, as plain data: settings, the tree, its trace, rules and predictions."""
