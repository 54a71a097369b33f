"""The words by which a sentence is understood, in English and in Chinese."""

import re

from reportgen.homework.checking.vocabulary import MASK


def _words(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"(?i:(?<![a-z])(?:{english})(?![a-z]))|{chinese}")


CHOOSES = _words(
    r"cho(?:ose|oses|sen|se|ice)|select(?:s|ed)?|pick(?:s|ed)?|wins?|winner|go(?:es)? with|take"
    r"|becomes|(?<!at )(?<!(?:at|in|of|on) the )(?<!for the )root"
    r"|best(?: \w+)? (?:attribute|feature)|(?:decision|next|splitting|test) (?:node|attribute)"
    "|first (?:split|test) (?:is|should be|will be)|(?:goes|is|put) (?:it )?(?:at the|on) top",
    "(?<!候)选|作为|(?<![在对于])根[节结]点(?![的处上下中])|最[优佳好]的?(?:划分|分裂)?(?:特征|属性)"
    "|(?:划分|分裂)属性|[为做当作]根|第.层[是为用]",
)
SPLITS = _words(
    r"(?:split(?:s|ting)?|branch(?:es)?|divided?|partition(?:ed)?)(?: \w+){0,3}"
    " (?:on|by|with|using)|tests?|use",
    f"(?:根据|按|用|以|依据).{{0,14}}(?:分类|划分|分裂|分支|切分|来分)|[用按]{MASK}$",
)
CONCLUDES = _words("so|therefore|hence|thus|since|because|finally", "所以|因此|因为|故|于是|应")
IF = _words("if|suppose", "如果|若|假[设如]")
# A clause with one of these chooses nothing.
SUPPOSES = _words(
    "if|would|suppose|try|trying|consider|not|cannot|can't|never|whether|already|after|remaining"
    "|except|without|when we|calculate|compute|for example",
    "如果|若|假[设如]|本应|不[能选再用是]|无法|已|之后|计算(?![得可出]|结果)|为例|剩",
)
RATHER = "or|或者?|over|instead of|rather than|而非"
MOST = _words("highest|largest|greatest|biggest|max|maximum|most", "最[大高]")
LEAST = _words("lowest|smallest|min|minimum|least", "最[小低]")
BEST = _words("best|optimal", "最[优佳好]")
CUT = _words(
    "cuts?|cut-?off|thresholds?|(?:split|splitting|cut) ?point", "[切划]分点|分[割裂界]点|阈值"
)
# What stands before a cut that is being tried: "t = 2.5", "split at 80", "划分点取 80".
CUT_AT = (
    rf"(?:(?i:for|with|at|try|using|if)\s+|[当以取若]\s*)?(?i:(?:the|a)\s+)?"
    rf"(?:{CUT.pattern}|(?i:split(?:ting)?|midpoint)|[tTθ]\d?(?=\s*[=取])|中点)"
    r"\s*(?:at|of|on|=|为|取)?\s*"
)
ROOT = _words(
    "root(?! of (?:the|this) sub)|whole (?:table|data ?set)|first split|top of the tree",
    "(?<!子树的)根[节结]点|[为做当作]根|第(?:一| ?1 ?)(?:次决策|层)",
)
# What a heading may hold beside the names in it.
FILLER = _words(
    "for|the|a|branch|node|subset|subtree|when|where|case|step|level|under|at|in|on|now|next|then"
    "|is|and|decision|attribute|feature|value|rows|data|of|with|only|[DS]",
    "对于?|分[支析]|[节结]点|子[集树]|当|时|的|第|次决策|[一二三四五]|步|层|属性|特征|且|在|下|中"
    r"|先|再|来?看|样本|情况|[\W\d_]",
)
CRITERIA = {
    "gain-ratio": _words(r"gain ratio|c4\.5", "增益[率比]"),
    "gini": _words("gini", "基尼"),
    "gain": _words("information gain|entropy|id3", "信息增益|熵"),
    "error": _words("error", "误差|误分类"),
}

# Words beside an impurity that make it a test's, a gain, or the node's own.
AVERAGED = _words("weighted|conditional|average|expected|after|children", "加权|条件|平均|划分后")
FALL = _words("reduction|decrease|fall in|drop in", "减少|下降")
WHOLE = _words(
    "before|parent|node|total|all|whole|entire|overall|root|data ?set", "总|整|根|父|划分前"
)

ROWS = _words(
    "(?:row|example|sample|instance|record|day|case|tuple)s?",
    "[个条](?:样本|样例|记录|数据)|天(?!气)",
)
GIVES_A_CLASS = _words(
    "then|class|all|always|predicts?|label|labell?ed|leaf|answer|pure",
    "那么|则|类别?|[均都全]部?|预测|判|标记|叶子?(?:[节结]点)?",
)
ALL = _words("all|always|pure", "(?<!平)[均都全]部?[是为不属]")
LEAF = _words("leaf", "叶子?[节结]点")
RULE = re.compile(r"(?:(?:R|Rule|规则) ?\d+\W+)?(?:(?i:if)\b|如果|若)")
POSITIVE = ("+", "positive", "pos", "正例", "正")
NEGATIVE = ("-", "negative", "neg", "反例", "负例", "负", "反")
AFFIRMATIVE = ("yes", "y", "true", "是")  # the class that is the positive one
