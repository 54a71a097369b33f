import pytest

import reportgen
from reportgen.homework.marking.words import Words
from tests.support import frame


def named(table, text, **options):
    solution = reportgen.solve(table, **options)
    words = Words(solution.case.data)
    return [
        " & ".join(map(str, node.path))
        for node in solution.tree.root.walk()
        if any(words.leads_to(path, node) for path in words.paths(text))
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Outlook = Sunny & Humidity = High",
        "humidity=high,OUTLOOK=sunny",
        "Ｏｕｔｌｏｏｋ＝Ｓｕｎｎｙ　＆　Ｈｕｍｉｄｉｔｙ＝Ｈｉｇｈ",
        "sunny/high",
        "Root -> Sunny -> High",
        "if outlook is sunny and humidity is high",
        "Outlook == 'Sunny' && Humidity != Normal",
    ],
)
def test_spellings_of_a_path(text):
    assert named("playtennis", text) == ["Outlook = Sunny & Humidity = High"]


@pytest.mark.parametrize(
    "text", ["纹理=清晰且根蒂=稍蜷", "纹理为清晰，根蒂为稍蜷", "清晰、稍蜷", "清晰-稍蜷"]
)
def test_chinese_paths(text):
    assert named("watermelon-2.0", text) == ["纹理 = 清晰 & 根蒂 = 稍蜷"]


@pytest.mark.parametrize("text", ["High", "Sunny & Weak", "something else", "Outlook"])
def test_paths_that_lead_nowhere(text):
    assert named("playtennis", text) == []


@pytest.mark.parametrize("text", ["x > 3 & x <= 6", "3.5 < x ≤ 6.5", "x>=4 and x<7", "4 <= x <= 6"])
def test_a_threshold_is_known_by_its_rows(text):
    assert named("least-squares", text, max_depth=2) == ["x ≤ 6.5 & x > 3.5"]


@pytest.mark.parametrize(
    "text", ["Outlook ∈ {Rain, Sunny}", "Outlook ≠ Overcast", "Outlook = Sunny or Rain"]
)
def test_groups_of_values(text):
    assert named("playtennis", text, method="cart", criterion="gini") == ["Outlook ∈ {Sunny, Rain}"]


@pytest.mark.parametrize(
    ("text", "path"),
    [("soil = clay and lit = y", "soil = clay & lit = y"), ("soil = {a|b}", "soil = {a|b}")],
)
def test_values_that_look_like_joining_words_or_signs(text, path):
    rows = "soil lit ok\nclay y t\nclay n f\nsand y f\nsand n f\nsand y f\n{a|b} n t\n{a|b} y t"
    assert named(frame(rows), text) == [path]
