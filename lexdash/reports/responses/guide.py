"""This analysis's part of the Methods page, in Markdown."""

from lexdash.citation import bibliography
from lexdash.ecology.diversity import PER_GROUP, PER_RESPONSE, Index
from lexdash.ecology.space import MOST_EXACT
from lexdash.reports.responses.methods import HILL, OKSANEN, SHIRODA
from lexdash.words.stems import stop_words

_WORDS = f"""
Each answer is treated as a habitat, and its words as the species in it ({SHIRODA}). The methods
compare wording. They do not know what a word means, or whether an answer is right.

### Two matrices

**Diversity** counts every word, reduced to its Snowball stem (or lemma, or left as spelled) and
shown by its commonest spelling. `CO2` and `CO₂` are one word. A capital A inside a sentence is a
name, as is an *a* where no article could stand ("bulb a is on").

**Maps and group tests** record only whether a word is used. They leave out words found in fewer
than 3 answers, unless there are under 10 answers or that would empty half of them, and these stop
words: *{", ".join(stop_words())}*. A ready matrix is used as it is.

### Diversity

$p$ is a word's share of an answer. Two answers of $a$ and $b$ words have $W$ in common. A group has
$n$ answers, of which $n_w$ use word $w$, and the smallest group has $m$.
"""

_REST = f"""
An accumulation curve is $\\gamma_m$ for every $m$.

### Maps

**PCoA** takes the leading eigenvectors of the centred matrix $-\\frac12 d^2$. An axis's share is
its eigenvalue over the trace. Its sign is arbitrary, so time is made to run right and up.

**DCA** ({HILL}; {OKSANEN}) uses 26 segments, four cycles of rescaling and down-weighting of rare
words. Its unit is one SD of word turnover. A few odd answers can take up most of an axis, so it
is fitted to the connected answers of two or more words. While the central 90% cover under 40% of
axis 1 or 2, those more than half that span beyond it are set aside and it is fitted again. The
same goes where the central 80% cover under 20%. They are then placed at the weighted average of
their words, and drawn hollow.

Both axes have one scale. A word is written at the centre of the answers that use it. An ellipse is
the 95% region of a t distribution on 5 degrees of freedom, fitted to 5 or more answers. The axis
test compares each eigenvalue with those found when every word is shuffled among the answers.

### Tests

- **Students who answer more than once** are shuffled whole. Those with the same number of answers
  swap their sets of labels, and each set is shuffled within its student.
- **PERMANOVA**: $F = \\frac{{SS_B/(g-1)}}{{SS_W/(n-g)}}$, where a set's sum of squares is its
  $\\sum_{{i<j}} d_{{ij}}^2$ over its size, and $R^2 = SS_B/SS_T$. Pairs get Holm's correction.
- **Dispersion** is the ANOVA $F$ of each answer's distance to its group's centroid. A group of one
  is left out.
- **Indices** are compared by ANOVA with Tukey's pairs or, with repeated students, by permutation.
- **Distinctive words**: chi-square on occurrence, with Cramér's $V$ and Benjamini and Hochberg's
  correction. With repeated students each chi-square is first divided by its mean over the
  shuffles, per degree of freedom. No corrected p is smaller than the chance that shuffled labels
  give some word as extreme as the most extreme one.

Past {MOST_EXACT:,} answers, PCoA, PERMANOVA and dispersion use a seeded sample of whole students,
and the rest are placed by Gower's formula. Tests of words and indices then use 199 shuffles.

### Differences from the paper and from other programs

- **β.** The paper puts the whole corpus's 694 words in every group's numerator, which makes the
  group with the shortest answers look the most varied. LexDash uses the group's own words.
- **Repeated students.** The paper shuffles single answers, though most of its students gave two.
- **Unequal groups.** PC-ORD needs equal groups, so the paper resamples. That is optional here.
- **Dispersion.** vegan's `permutest` shuffles residuals. A small group lies closer to its own
  centroid by construction, which that takes for a finding. LexDash has the same $F$, and finds
  new centroids in every shuffle. scikit-bio's `permdisp` gives another $F$.
- **Shares of variation.** scikit-bio divides by the sum of the positive eigenvalues, which is
  larger than the trace, so its shares are smaller.
- **What cannot be tested** has no p, and a missing label is not a group.
"""


def guide() -> str:
    tables = _table("Of an answer", PER_RESPONSE), _table("Of a group", PER_GROUP)
    return "\n".join([_WORDS, *tables, _REST, bibliography([SHIRODA, HILL, OKSANEN])])


def _table(title: str, indices: dict[str, Index]) -> str:
    rows = (f"| {i.name} | ${i.formula}$ | {i.meaning} |" for i in indices.values())
    return "\n".join([f"| {title} | Formula | Meaning |", "| --- | --- | --- |", *rows, ""])
