"""This analysis's part of the Methods page, in Markdown."""

from lexdash.citation import bibliography
from lexdash.diversity import citations
from lexdash.diversity.measures import Measure, Parameters, measures
from lexdash.phrasing import counted
from lexdash.words import FILLERS

_INTRODUCTION = """
$N$ is the number of words, $V$ the number of different words and $f$ a word's count. Windows,
threshold and sample size are settings; the defaults are shown. No text changes another's score.
"""

_REST = f"""
### The finding

One measure makes the finding, so that several do not give several chances of a false alarm:
MATTR-50 from 60 words, MATTR-10 from 20, and none below that. Between two samples the shorter
decides. In a cohort it is the one that nine in ten of the usable samples are long enough for.

### Intervals and change

The sample is cut into ten consecutive blocks and scored ten times, each time without one block.
The standard error is $\\sqrt{{9\\,\\mathrm{{var}}}}$ of the ten scores, and the 95% interval is the
score $\\pm\\ t_9\\,\\mathrm{{SE}}$, on the log scale for MTLD and D. Two samples differ beyond
sampling noise when their gap exceeds $t_{{18}}\\sqrt{{\\mathrm{{SE}}_1^2+\\mathrm{{SE}}_2^2}}$.
This covers word-sampling noise only, not the task or the day.

### Groups and reference groups

Groups are compared by one-way ANOVA with Tukey's pairs. Where people gave several samples, the same
F takes its p from 999 permutations that keep each person's samples together, and pairs get Holm's
correction. Intervals come from leaving out one person at a time. One speaker is placed in a
reference group by a t test that allows for the group's being small ({citations.CRAWFORD}).
LexDash ships no norms, because no verified ones exist.

### What counts as a word

| | LexDash's rules | CLAN's rules |
| --- | --- | --- |
| `The`, `the` | one word | two |
| Uncoded fillers ({", ".join(FILLERS[:6])}, …) | set aside | counted |
| Uncoded fragments (`b-`), and up to three words said again at once | set aside | counted |
| CHAT's `&` forms, `xxx`, omitted words and codes | set aside | set aside |
| Words before `[/]`, `[//]` and the like | set aside, unless kept | set aside, unless kept |
| `tat [: cat]` | cat, or tat on request | cat, or tat on request |
| `[+ exc]` and `[e]` | set aside | counted |
| Neologisms with no known target | set aside and reported | counted |
| A file's tasks (gems) | scored apart | scored together |

### Differences from the paper and from other programs

- **D** uses the exact expected TTR where CLAN's VOCD draws random samples, so it never varies from
  run to run. CLAN gives no D under 50 words; from 20 words LexDash fits 70% to 100% of the sample
  and calls the result a short-sample estimate.
- **HD-D** is a share between 0 and 1. The paper's is on a shifted scale, and koRpus prints it
  times 42.
- **MTLD** closes a factor below the threshold, with no least length, as koRpus does.
  lexicalrichness closes at the threshold too. TAALED demands ten words a factor, which hides
  perseveration. A score with no whole factor is marked unstable.
- **Maas** is $a^2$ with natural logarithms. Other programs print $a$, or use base 10.
"""


def guide() -> str:
    table = measures(Parameters())
    sources = {m.citation for m in table} | {citations.FERGADIOTIS, citations.CRAWFORD}
    return "\n".join([_INTRODUCTION, *map(_entry, table), _REST, bibliography(sources)])


def _entry(measure: Measure) -> str:
    needs = counted(measure.fewest_words, "word") + " and a repeated word" * measure.needs_repeat
    return (
        f"**{measure.label}.** {measure.meaning} Needs {needs} "
        f"({measure.citation}).\n\n$$\n{measure.formula}\n$$\n"
    )
