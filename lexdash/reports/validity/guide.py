"""This analysis's part of the Methods page, in Markdown."""

from string import Template

from lexdash.citation import bibliography
from lexdash.diversity import citations
from lexdash.reports.validity.methods import ROSSEEL, SATORRA
from lexdash.stats import ALPHA
from lexdash.validity import drift, fit, names, screening, verdicts

_GUIDE = r"""
The study is that of @paper, repeated on your cohort. Transcripts are scored with fixed settings,
so that no text changes another's score: MATTR with a window of @shortest words (the paper's
shortest sample), and D from @shortest words. Shorter texts are left out and counted.

### The verdicts

The first rule that applies decides. The *shift* is how far a measure moves when the length is
halved, in standard deviations. The *loading* comes from Model A, or from Model B where that fits
clearly better or A is inadmissible; it is not used with fewer than @people people.

1. **Also measures length:** the shift is @notable or more either way, and its 95% interval
   excludes 0.
2. **Agrees poorly with the others:** the loading is below @loading either way.
3. **Also measures something else:** Model B fits clearly better than A, and not poorly; it links
   the measure to another by @link or more; and cutting has not shown the measure level.
4. **Holds up:** the loading reaches @loading, and the measure is level: its shift is under
   @notable, with an interval inside ±@tolerable.
5. **Agrees with the others:** the loading reaches @loading, but length is not ruled out.
6. **Level with length:** cutting shows it level, but there is no loading.

These thresholds are LexDash's own. The paper judged by the models alone.

### Length drift

The first $L$ words of every transcript that has them are scored whole, then in 2, 3, 4, 6 and 8
equal pieces, down to @cut words. A transcript's score at a length is the mean of its pieces (of
their logarithms for MTLD and D), so every length sees the same words. $L$ is the median length, or
up to 100 words if a quarter of the samples have them. The shift is the mean change from $L$ over
the standard deviation at $L$, with a t interval over people. A piece with no repeated word has no
MTLD or D and is skipped, which lowers those two at the shortest lengths of very varied text. In a
very large cohort an even spread of the transcripts is cut.

A table of scores cannot be cut. If it has word counts, each measure's normal scores are regressed
on $\log_2$ length and on those of MATTR, with sandwich errors. This takes MATTR to be free of
length.

### The models

Scores are standardised, and rows that lack one are dropped. With $S$ their correlations, $N$ rows
and $p$ measures, Newton's method minimises

$$
F=\ln|C|+\operatorname{tr}(SC^{-1})-\ln|S|-p,\qquad C=\lambda\lambda'+\Psi,\qquad T=NF.
$$

$\Psi$ is diagonal in Model A. In Model B one more entry is free, by default that of D and TTR.
With four measures, freeing the other two gives exactly the same fit.

**Robust statistics (MLR).** With $A$ the observed information, $B$ the covariance of the cases'
scores and $d_i=z_i'S^{-1}z_i$, the estimates have covariance $A^{-1}BA^{-1}/N$, and the scaled
chi-square is $T/c$:

$$
c=\frac{\tfrac12(\overline{d^2}-p)-\operatorname{tr}(A^{-1}B)}{df},\qquad
\Delta\chi^2=\frac{(T_A-T_B)(df_A-df_B)}{df_A\,c_A-df_B\,c_B}.
$$

The second is the scaled difference test (@satorra).

**Fit indices.** With $u=\chi^2-df$ for the model and $v$ the same for a model with no
correlations,

$$
\mathrm{CFI}=1-\frac{\max(u,0)}{\max(u,v,0)},\qquad
\mathrm{RMSEA}=\sqrt{\frac{\max(u,0)}{N\,df}},\qquad
\mathrm{SRMR}=\sqrt{\operatorname{mean}_{j\le k}(S-C)_{jk}^2}.
$$

The scaled versions use $T/c$ as $\chi^2$, and the robust ones $u=T-c\,df$. A fit is good if $p\ge
@alpha$, CFI is above @cfi, RMSEA below @rmsea and SRMR below @srmr; poor if at most one of these
holds; and otherwise mixed. Modification indices use the expected information and are not scaled.

**No verdict** is given for a Heywood case (a negative residual variance, or a residual correlation
beyond ±1), a scaling factor that is not positive, a fit that does not converge, three measures,
measures that are not clearly related, or fewer than @people people. Where $c$ is negative, the
Satorra–Bentler (MLM) statistics are shown under their own name.

### People who gave several samples

People are told by a column such as *participant*, by a transcript's several tasks, or else by
names such as *P01_pre* and *P01_post*. All samples are used. Each person's rows are summed before
$B$ and $c$ are formed, as with lavaan's `cluster`, and the verdict uses the robust CFI and RMSEA.
The curves get clustered errors and no F, and the ANOVA's p comes from 999 permutations that keep a
person's samples together. Descriptives, correlations, outliers and modification indices count
samples.

### Outliers, HD-D and missing D

An outlier lies more than @z standard deviations from a mean, or has a Mahalanobis distance with p
< .001. Outliers are kept unless you say otherwise. D is fitted to HD-D by a line and, by least
squares on D itself, by $a\,e^{bx}$, in the samples of 50 words or more. Shorter samples, for which
CLAN gives no D, are compared with the rest by one-way ANOVA, with Levene's test about the means.

### Differences from the paper and from other programs

- **D under 50 words** is LexDash's short-sample estimate. The paper filled it in from HD-D, which
  LexDash does for a table of scores if you ask.
- **HD-D** is a share here and needs 42 words. The paper's is a count from another zero.
- **The paper's RMSEA for Model A**, .30 (.19 to .42), does not follow from its chi-square of 17.74,
  which gives .28 (.17 to .41). Its skewness and kurtosis are not shown: some are impossible.
- **The upper end of the RMSEA interval** is no criterion here. The paper names one of .10, which
  its own Model B does not meet.
- **lavaan** (@rosseel) agrees, except that its scaled RMSEA interval comes from $T$ with $c\,df$
  degrees of freedom and can collapse to 0. Ours comes from the scaled chi-square. In its Mplus
  mode, and with `cluster`, SRMR also counts the means and is smaller.
"""


class _Text(Template):
    delimiter = "@"


def guide() -> str:
    text = _Text(_GUIDE).substitute(
        paper=citations.FERGADIOTIS.narrative,
        satorra=SATORRA,
        rosseel=ROSSEEL,
        shortest=names.SHORTEST,
        cut=drift.SHORTEST_CUT,
        people=fit.FEWEST_PEOPLE,
        alpha=ALPHA,
        cfi=fit.LEAST_CFI,
        rmsea=fit.MOST_RMSEA,
        srmr=fit.MOST_SRMR,
        notable=verdicts.NOTABLE_SHIFT,
        tolerable=verdicts.TOLERABLE_SHIFT,
        loading=verdicts.LEAST_LOADING,
        link=verdicts.NOTABLE_CORRELATION,
        z=screening.OUTLYING_Z,
    )
    return text + "\n" + bibliography([citations.FERGADIOTIS, ROSSEEL, SATORRA])
