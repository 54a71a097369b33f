"""Which language a run speaks."""

import re

from reportgen.options import Options
from reportgen.phrases import Phrases
from reportgen.table.dataset import Categorical, Dataset

_CHINESE = re.compile("[\u3400-\u9fff]")


def phrases_for(data: Dataset, options: Options) -> Phrases:
    """The language asked for; else Chinese for a table with Chinese in it, and English."""
    columns = (*data.attributes, data.target)
    words = [column.name for column in columns]
    words += [value for each in columns if isinstance(each, Categorical) for value in each.values]
    lang = options.lang or ("zh" if _CHINESE.search("".join(words)) else "en")
    return Phrases(lang.lower(), options.templates)
