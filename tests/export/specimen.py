"""One document with the whole vocabulary in it, for every writer."""

import io
from base64 import b64encode
from html import escape

import pandas as pd
from PIL import Image

import reportgen
from reportgen.report.document import Document
from reportgen.report.environment import style

LABELS = [
    "<b>",
    "{{ 7*7 }}",
    "=1+1",
    "left\\",
    "a\\nb",
    "$5_% to $9",
    "{1:2|3}",
    '12" pipe',
    "it's",
    "R&D &amp; #1",
    "*a* _b_ `c` ~~d~~ ^e",
    "[x](y) --",
    "1. 天气 ≤ ρ",
    "Привет 龜",
]
TREE = 'digraph { a [label="root", URL="#decision-1", shape=box]; a -> b }'


def frac(top, bottom):
    return (
        f'<span class="frac"><span class="num">{top}</span><span class="den">{bottom}</span></span>'
    )


def math(html):
    return f'<span class="math">{html}</span>'


def name(text):
    return f'<span class="name">{escape(text)}</span>'


def entropy(terms):
    share = frac(1, terms)
    term = f'{share}\xa0×\xa0log<sub>2</sub><span class="arg">{share}</span>'
    return '−<span class="group">' + " +\xa0".join([term] * terms) + "</span>"


def logo():
    file = io.BytesIO()
    Image.new("RGB", (40, 20), "navy").save(file, "PNG")
    return "data:image/png;base64," + b64encode(file.getvalue()).decode()


def document(body, lang="en", pictures=None):
    return Document("A <title>", lang, body, style(None), pictures or {}, "An author")


def specimen(lang="en"):
    gini = f'2 × {frac(2, 5)} × <span class="group">1 − {frac(2, 5)}</span> = 0.48'
    spread = f'{frac(29, 2)} − <span class="group">{frac(7, 2)}</span><sup>2</sup>'
    squares = "Σ<sub><var>k</var></sub> <var>p</var><sub><var>k</var></sub><sup>2</sup>"
    rows = "".join(
        f"<tr><th>{escape(label)}</th>"
        f"<td class='formula'>{math(f'Gain({name(label)}) ≈ 0.5')}</td></tr>"
        for label in LABELS
    )
    sentences = "".join(f"<p>{escape(e)} is <strong>{escape(e)}</strong>.</p>" for e in LABELS)
    body = f"""
<header><img src="{logo()}" alt="Logo"><h1>Specimen</h1>
<p class="subtitle">Subtitle</p><p class="author">An author</p></header>
<h2 id="answer">Answer</h2>
<p class="lead">See <a href="#decision-1">Decision 1</a>: ≤ ≈ ∈ → α.</p>
<figure><img src="figure-1" alt="A [tree]"><pre class="outline">root
└─ leaf</pre><figcaption>Figure 1. The tree</figcaption></figure>
<h2 id="decision-1">Decision</h2><h3>Part</h3>
<p class="display">{math(squares)}</p>
<p class="line">
<span class="label">Spread: </span>{math(f'SD = <span class="sqrt">{spread}</span>')}</p>
<p class="line">{math(f"H = {entropy(19)} ≈ 4.248")}</p>
<p class="line">{math(f"Mean = {frac(' + '.join(['0.125'] * 40), 40)} = 12.5%")}</p>
<table class="working"><colgroup><col style="width: 20%"><col style="width: 9%"><col></colgroup>
<thead><tr><th>天气</th><th>是</th><th class="formula">Gini</th></tr></thead>
<tbody><tr><th>晴天</th><td>2</td>
<td class="formula">{math(f"<var>M</var><sub>1</sub> = {gini}")}</td></tr>
<tr class="muted"><th>Missing</th><td>10</td><td class="formula"></td></tr></tbody>
<tfoot><tr class="best"><th colspan="2">Mean</th>
<td class="formula">{math("<var>N</var><sub>1</sub> = 0.48")}</td></tr></tfoot></table>
<table class="ranking"><caption>Ranked</caption><tbody>
<tr class="wrong first"><th>two
lines</th><td class="symbol">7</td>
<td class="bar"><span class="bar" style="width: 50%"></span></td></tr>
<tr><th>short row</th></tr></tbody></table>
<table class="list"><thead><tr><th>Label</th><th class="formula">Score</th></tr></thead>
<tbody>{rows}</tbody></table>
{sentences}
<p class="verdict">Chosen.</p><p class="note">A note.</p>
<ul><li>Bullet</li></ul><ol><li>Rule<span class="aside"> (3 rows)</span></li></ol>
<section><!-- unseen --><marquee>Unknown <blink>elements</blink></marquee><p>Nested</p></section>
"""
    return document(body, lang, {"figure-1": TREE})


def awkward(**options):
    """A real solution whose names and values are the labels."""
    classes = ["<b>" if at % 3 else "$5_% to $9" for at in range(len(LABELS))]
    other = ["x" * 70 if at % 2 else "two\nlines" for at in range(len(LABELS))]
    long = "a name that goes on and on_and_on_and_on_and_on_and_on_and_on_and_on"
    table = pd.DataFrame({"a_b|c$%\\ {x}": LABELS, long: other, "R&D": classes})
    return reportgen.solve(
        pd.concat([table, table], ignore_index=True), **{"method": "c45", "lang": "en", **options}
    )


def unpacked(files, folder):
    for path, content in files.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_bytes(content)
