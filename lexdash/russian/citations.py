"""The sources of the Russian features and of the profiler."""

from lexdash.citation import Citation

KUPRIYANOV = Citation(
    "Kupriyanov et al., 2022",
    "Kupriyanov, R. V., Solnyshkina, M. I., Dascalu, M., & Soldatkina, T. A. (2022). Lexical and "
    "syntactic features of academic Russian texts: A discriminant analysis. Research Result. "
    "Theoretical and Applied Linguistics, 8(4), 105–122.",
)
SOLOVYEV = Citation(
    "Solovyev et al., 2018",
    "Solovyev, V., Ivanov, V., & Solnyshkina, M. (2018). Assessment of reading difficulty levels "
    "in Russian academic texts: Approaches and metrics. Journal of Intelligent & Fuzzy Systems, "
    "34(5).",
)
OBORNEVA = Citation(
    "Oborneva, 2006",
    "Oborneva, I. V. (2006). Automated assessment of the complexity of educational texts based on "
    "statistical parameters [Abstract of PhD dissertation, in Russian]. Moscow City University.",
)
