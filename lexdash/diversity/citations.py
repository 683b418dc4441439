"""The sources of the measures and of the comparisons."""

from lexdash.citation import Citation

FERGADIOTIS = Citation(
    "Fergadiotis et al., 2013",
    "Fergadiotis, G., Wright, H. H., & West, T. M. (2013). Measuring lexical diversity in "
    "narrative discourse of people with aphasia. American Journal of Speech-Language Pathology, "
    "22(2), S397–S408.",
)
COVINGTON = Citation(
    "Covington & McFall, 2010",
    "Covington, M. A., & McFall, J. D. (2010). Cutting the Gordian knot: The moving-average "
    "type–token ratio (MATTR). Journal of Quantitative Linguistics, 17(2), 94–100.",
)
JOHNSON = Citation(
    "Johnson, 1944",
    "Johnson, W. (1944). Studies in language behavior: I. A program of research. Psychological "
    "Monographs, 56(2), 1–15.",
)
MCCARTHY_MTLD = Citation(
    "McCarthy & Jarvis, 2010",
    "McCarthy, P. M., & Jarvis, S. (2010). MTLD, vocd-D, and HD-D: A validation study of "
    "sophisticated approaches to lexical diversity assessment. Behavior Research Methods, 42(2), "
    "381–392.",
)
MCCARTHY_HDD = Citation(
    "McCarthy & Jarvis, 2007",
    "McCarthy, P. M., & Jarvis, S. (2007). vocd: A theoretical and empirical evaluation. Language "
    "Testing, 24(4), 459–488.",
)
MCKEE = Citation(
    "McKee et al., 2000",
    "McKee, G., Malvern, D., & Richards, B. (2000). Measuring vocabulary diversity using dedicated "
    "software. Literary and Linguistic Computing, 15(3), 323–338.",
)
MAAS = Citation(
    "Maas, 1972",
    "Maas, H.-D. (1972). Über den Zusammenhang zwischen Wortschatzumfang und Länge eines Textes. "
    "Zeitschrift für Literaturwissenschaft und Linguistik, 2(8), 73–96.",
)
YULE = Citation(
    "Yule, 1944",
    "Yule, G. U. (1944). The statistical study of literary vocabulary. Cambridge University Press.",
)
MACWHINNEY = Citation(
    "MacWhinney, 2000",
    "MacWhinney, B. (2000). The CHILDES project: Tools for analyzing talk (3rd ed.). Lawrence "
    "Erlbaum.",
)
CRAWFORD = Citation(
    "Crawford & Howell, 1998",
    "Crawford, J. R., & Howell, D. C. (1998). Comparing an individual's test score against norms "
    "derived from small samples. The Clinical Neuropsychologist, 12(4), 482–486.",
)
