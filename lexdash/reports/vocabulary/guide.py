"""This analysis's part of the Methods page, in Markdown."""

from lexdash.citation import bibliography
from lexdash.phrasing import listed
from lexdash.vocabulary.citations import GYLLSTAD
from lexdash.vocabulary.study import PAPER_LENGTHS

_GUIDE = r"""
A band has $N$ words, of which a learner knows $K$. A test draws $n$ of them at random, none twice,
and the learner gets $x$ right. So $x$ is hypergeometric, and the estimate $Nx/n$ is unbiased, with

$$
\mathrm{SD} = N\sqrt{\frac{P(1-P)}{n}\cdot\frac{N-n}{N-1}}, \qquad P = K/N.
$$

The level is 95% by default, and $z$ is its normal quantile.

### How long should my test be?

The **margin** of a length is the fewest words within which the estimate falls, at the chosen level,
whatever $K$ is. A test can do a little worse than a shorter one, so the **items needed** are the
length from which *every* longer test keeps the margin. The chance of passing is
$\Pr(x \ge \text{pass mark})$. The second length asks for the same share right, rounded up. Defaults:
1,000 words, a margin of 10% of the band, and a pass mark of 26 of 30.

### What do these scores say?

| Interval | Limits |
| --- | --- |
| **Exact** (default) | The least $K$ with $\Pr(X \ge x) > \alpha/2$, and the greatest with $\Pr(X \le x) > \alpha/2$. It never holds the truth less often than it claims. Until $N$ is known it is Clopper and Pearson's interval, which it approaches as $N$ grows. |
| Wilson | The score interval, with no correction for continuity or for the band's size. |
| Wald (the paper's) | $p \pm z\sqrt{p(1-p)/n}$ with $p = x/n$, clipped to the band. Its width is zero when none or all are right. |

**Several bands.** The total over $H$ bands is $\sum N_h x_h/n_h$. With $a = z^2/2H$ and
$q_h = (x_h+a)/(n_h+2a)$, its interval is

$$
\sum N_h q_h \pm z\sqrt{\sum N_h^2\,\frac{q_h(1-q_h)}{n_h+2a-1}\left(1-\frac{n_h}{N_h}\right)},
$$

clipped to what the answers leave possible. This one is approximate.

**The class mean** has a $t$ interval with standard error $N\sqrt{s^2(1-n/N)/n}$, where $s^2$ is the
variance of the items' shares right. It allows for the choice of words, not of learners. It needs
everybody's answer to each item, since a hard word is hard for the whole class at once.

**Guessing.** With $k$ options, the estimate and both limits become $(p-1/k)/(1-1/k)$, clipped. This
assumes a blind guess at every unknown word. A score so low that its whole interval lies below
chance shows that the learner did not guess, and keeps its uncorrected upper limit. In a yes/no test
with hit rate $h$ and false-alarm rate $f$, the share is $(h-f)/(1-f)$, undefined when $f = 1$. Its
limits combine the exact limits of $h$ and $f$ in quadrature, as for a ratio. Pseudowords never count
as vocabulary.

**Items.** Reliability is KR-20, $\frac{m}{m-1}\left(1-\sum p_i(1-p_i)/\mathrm{var}(\text{totals})\right)$
over all $m$ items, and is undefined when all totals are equal. Difficulty is the share right.
Discrimination is the item's correlation with the score on the other items. A blank is wrong, and so is
an answer with part of the marks.

### What would a shorter test have given?

For each length (by default LENGTHS), 1,000 forms are drawn with seed 0,
and every learner is scored on each. The **average error** is the mean of $|Nx/n - K|$. As a
**percentage** it is divided by each learner's $K$ before averaging, as in the paper's Figure 5, which
leaves out learners with $K = 0$. Its interval comes from 1,000 bootstrap samples of the learners. The
line is the same quantity summed over the hypergeometric distribution. Reliability at another length
follows Spearman and Brown's formula.

**A projection** is made when the $m$ items are only part of the band. Drawing from those alone would
show the error falling to 0 at $n = m$. Instead they are copied to fill the band, and errors are scaled
to the unbiased variance

$$
N^2\,p(1-p)\,\frac{m}{m-1}\cdot\frac{1-n/N}{n}.
$$

The SD is the root of its mean over learners, and the share within a margin uses the normal curve. It
holds if the items were a random sample of the band, and runs low when many learners get all or none right.

### Differences from the paper and from other programs

- The paper's interval is Wald's, which at 5 to 30 items misses far more often than it claims. It is
  kept for comparison.
- The paper draws its tests for each learner in turn. Here all sit each form, which leaves every learner's
  distribution unchanged and shows how the class mean varies.
- The paper gives errors in percent only. Most of its gap between recall and recognition comes from
  dividing by a lower score, so LexDash gives words too.
- The paper calls its draws a bootstrap, but lets no word occur twice in a test. LexDash does the same.
  `scipy.stats.bootstrap` draws with replacement, which overstates the error of long tests.
- The example is simulated to have the paper's mean scores. It is not the paper's data.

"""  # noqa: E501


def guide() -> str:
    return _GUIDE.replace("LENGTHS", listed(PAPER_LENGTHS)) + bibliography([GYLLSTAD])
