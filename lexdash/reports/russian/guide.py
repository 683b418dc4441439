"""This analysis's part of the Methods page, in Markdown."""

from lexdash.citation import bibliography
from lexdash.reports.russian.methods import CITED
from lexdash.reports.russian.profiles import FEATURE_GROUPS
from lexdash.russian import FEATURES, published_model
from lexdash.russian.citations import KUPRIYANOV, SOLOVYEV

_TEXT = f"""
The features and the profiler follow one study of grade-2 textbooks ({KUPRIYANOV}). Its analyser,
RuLingva, publishes no formulas, so the definitions here are those that fit its Table 2 best.

### From a file to sentences

1. Stress marks and soft hyphens go, Latin look-alikes become Russian letters, and ё is read as е.
2. Page numbers, running heads and captions are taken out, even from the middle of a sentence.
3. A text is hard-wrapped when a quarter or more of its full lines are followed by a lower-case
   letter. Its lines are joined, except at indents, blank lines and lines that stop short of the
   margin. A hyphen at a line's end stays if the dictionary has it (*кто-то*).
4. Any other line break ends a sentence. A line of up to 14 words with no closing stop is a
   heading, unless it is verse or such lines are half the text.
5. razdel finds the other sentence ends. Added rules end one after a unit (*5 см.*), a letter's name
   (*точку М.*) or a colon before a line of dialogue, but not inside a title or at a semicolon.
6. Exercise numbers and sentences without a letter are left out. Anything left out can be restored.
7. rumorph tags each word in its sentence. A gap-fill word (*м..локо*) is one word.
8. A long text is cut at sentence ends into equal passages, as near as can be to 875 words.
"""

_PROFILER = """
### The paper's profiler

Each subject's score is its constant plus the sum of coefficient × feature, and the highest wins.

{functions}

A passage gets no subject under {fewest} words, or where a feature lies outside its range: from
the lowest of the subjects' means − 3 SD to the highest + 3 SD. Without that rule any prose that is
rich in verbs would be called science. No probability is given, as it would be near 1 for such
mistakes too. A long text takes the subject of more than half its passages.

No grade-2 textbook is open to test on. Real maths problems are recognised; science and philology
have been tried only on model-written text.
"""

_REST = f"""
### Training a profiler

1. Each feature is screened by a Kruskal-Wallis test. Counts and abstractness are not offered.
2. Those with $p < .05$ enter a linear discriminant analysis, except one whose tolerance is under
   0.01. With $n$ passages and $k$ labels, at most the strongest $(n-k)/2$ enter.
3. With $m$ features in, Wilks' $\\Lambda = \\det W / \\det T$. A feature's partial $\\lambda$ is
   $\\Lambda$ over its value without the feature, and
   $F = \\frac{{n-k-m+1}}{{k-1}} \\cdot \\frac{{1-\\lambda}}{{\\lambda}}$.
   The feature with the smallest $F$ is removed until all have $p < .05$, or one is left.
4. With pooled covariance $S$ and a label's means $\\mu$, its coefficients are $S^{{-1}}\\mu$, and
   its constant is $-\\tfrac12 \\mu^\\top S^{{-1}} \\mu - \\ln k$: all labels are equally likely.
5. Accuracy comes from cross-validation in up to 10 folds, each of which repeats steps 1 to 4. A
   text's passages, its copies and texts from one source stay in one fold. Every held-out passage
   gets its best label, even one that the saved profiler would decline to judge. The Wilson interval
   counts texts, not passages.

### Differences from the paper and from other programs

- **Local overlap.** The paper's Table 3 names local *argument* overlap. Its functions and Table 5
  use local *noun* overlap, as LexDash does: only then do the constants follow from Table 2.
- **The grade.** The paper's equations 1 and 2 are reading-ease scales, but its Table 2 reports a
  grade. That grade ({SOLOVYEV}) leads here, and both equations are given as reading ease.
- **Nominative ratio** is verbs over nouns, as in the paper, although its name suggests the reverse.
- **Abstractness.** The paper's dictionary has no open licence. The bundled list is model-labelled
  and unchecked by people, so its figures are never drawn against the paper's.
- **Accuracy.** The paper tested on ten texts set aside once, after screening on all of them.
- **ruTS** tags each word without its sentence and counts headings as text, so its figures differ.
"""


def guide() -> str:
    profiler = _PROFILER.format(functions=_functions(), fewest=published_model().fewest_words)
    groups = (_features(title, keys) for title, keys in FEATURE_GROUPS.items())
    return "\n".join([_TEXT, *groups, profiler, _REST, bibliography(CITED)])


def _features(title: str, keys: list[str]) -> str:
    rows = [
        [f.name, f.russian, f.definition, f"`{f.key}`"] for f in map(FEATURES.__getitem__, keys)
    ]
    return f"### {title}\n\n{_table(['Feature', 'In Russian', 'Definition', 'Column'], rows)}\n"


def _functions() -> str:
    model = published_model()
    rows = [
        [
            FEATURES[key].name,
            *map("{:.2f}".format, model.coefficients[key]),
            f"{max(low, 0):.2f} to {high:.2f}",
        ]
        for key, low, high in model.ranges.itertuples()
    ]
    rows.append(["Constant", *map("{:.2f}".format, model.constants), ""])
    return _table(["", *map(str.capitalize, model.names), "Range"], rows)


def _table(headers: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [headers, ["---"] * len(headers), *rows])
