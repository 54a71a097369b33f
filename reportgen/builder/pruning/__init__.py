"""The kinds of pruning. Each takes what was learned and returns it pruned, with its steps."""

from collections.abc import Callable

from reportgen.builder.pruning import estimated, holdout
from reportgen.builder.pruning.cost_complexity import cost_complexity
from reportgen.builder.pruning.rules import prune_rules
from reportgen.model.learned import Learned
from reportgen.table.dataset import Dataset


def prune(
    learned: Learned, validation: Dataset | None, regrow: Callable[[Dataset], Learned]
) -> Learned:
    """`regrow` grows the same kind of tree on other rows, for cross-validation."""
    match learned.trace.settings.prune:
        case "pre" if validation:
            return holdout.pre(learned, validation)
        case "reduced-error" if validation:
            return holdout.reduced_error(learned, validation)
        case "pessimistic":
            return estimated.pessimistic(learned)
        case "error-based":
            return estimated.error_based(learned)
        case "cost-complexity":
            return cost_complexity(learned, validation, regrow)
        case "rules":
            return prune_rules(learned, validation)
    return learned
