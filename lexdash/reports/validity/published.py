"""The figures of Fergadiotis et al. (2013), from 101 people with aphasia. They are not norms."""

# Table 2: mean, SD, least and most. Its skewness and kurtosis include values that no data can have.
DESCRIPTIVES = {
    "tokens": (83.08, 53.15, 17, 273),
    "types": (42.44, 21.15, 11, 108),
    "mtld": (25.11, 9.81, 10.45, 65.89),
    "mattr": (0.76, 0.08, 0.49, 0.92),
    "d": (31.55, 14.88, 7.20, 90.28),
    "ttr": (0.55, 0.11, 0.27, 0.80),
    "hdd": (-7.78, 4.46, -23.83, 0.76),
}

# Table 3, under the names of `validity.vocd.Curve`.
LINEAR = {
    "r2": 0.85,
    "f": 392.69,
    "rss": 2504,
    "residual_se": 5.9,
    "b": 3.82,
    "b_se": 0.19,
    "a": 56.87,
    "a_se": 1.45,
}
EXPONENTIAL = {
    "r2": 0.99,
    "f": 15972.94,
    "rss": 129.1,
    "residual_se": 1.34,
    "b": 0.14,
    "a": 75.08,
    "a_se": 0.59,
}
CURVE_SAMPLES = 74
D_WITH_HDD = 0.92

MISSING_D = {
    "n_with": 74,
    "n_without": 27,
    "mean_with": 31.55,
    "mean": 28.24,
    "f": 14.45,
    "df": 99,
    "p": 0.00025,  # from that F; printed as < .001
    "eta_squared": 0.13,
    "cohens_d": 0.88,
    "levene_p": 0.43,
}

MODEL_A = {
    "chi2": "17.74",
    "df": "2",
    "p": "< .001",
    "cfi": "0.93",
    "rmsea": "0.30",
    "interval": "0.19 to 0.42",
    "srmr": "0.04",
}
MODEL_B = {
    "chi2": "0.38",
    "df": "1",
    "p": ".54",
    "cfi": "1.00",
    "rmsea": "0.00",
    "interval": "0.00 to 0.22",
    "srmr": "0.007",
}
DIFFERENCE = "χ²(1) = 23.02, p < .001"
