# Writes simulated.csv and mass.json, which test_discriminant.py compares with. Run it from here.
library(MASS)
set.seed(2022)
paper <- read.csv("table2_features.csv", row.names = 1)
paper <- paper[!rownames(paper) %in% c("abstractness", "fk_sis"), ]
sizes <- c(maths = 20, philology = 30, science = 37)
x <- do.call(rbind, lapply(names(sizes), function(s) {
  shared <- rnorm(sizes[s])  # so that the features are correlated, as real ones are
  z <- 0.6 * shared + 0.8 * matrix(rnorm(sizes[s] * nrow(paper)), sizes[s])
  t(t(z) * 2 * paper[[paste0(s, "_sd")]] + paper[[paste0(s, "_mean")]])
}))
x <- round(x, 4)
colnames(x) <- rownames(paper)
label <- factor(rep(names(sizes), sizes))
write.csv(data.frame(label, x), "simulated.csv", row.names = FALSE, quote = FALSE)

tests <- apply(x, 2, function(v) unlist(kruskal.test(v, label)[c("statistic", "p.value")]))
# F to remove is the label's F in an analysis of covariance on the other features.
to_remove <- function(kept) sapply(kept, function(k) {
  others <- x[, setdiff(kept, k)]
  unlist(anova(lm(x[, k] ~ others), lm(x[, k] ~ others + label))[2, c("F", "Pr(>F)")])
})
kept <- colnames(x)[tests[2, ] < 0.05]
removed <- c()
while (max((losses <- to_remove(kept))[2, ]) >= 0.05) {
  removed <- c(removed, kept[which.min(losses[1, ])])
  kept <- setdiff(kept, removed)
}
wilks <- function(k) summary(manova(x[, k] ~ label), test = "Wilks")$stats[1, ]
residuals <- resid(lm(x[, kept] ~ label))
fit <- lda(x[, kept], label)
equal <- predict(lda(x[, kept], label, prior = rep(1 / 3, 3)))

fields <- list(
  h = tests[1, ], h_p = tests[2, ], kept = kept, removed = removed, f = losses[1, ], p = losses[2, ],
  wilks = wilks(kept)[-1],
  wilks_without = sapply(kept, function(k) wilks(setdiff(kept, k))["Wilks"]),
  tolerance = 1 / diag(solve(cor(residuals))),
  standardised = t(fit$scaling * sqrt(colSums(residuals^2) / (nrow(x) - 3))),
  explained = fit$svd^2 / sum(fit$svd^2), scores = t(predict(fit)$x),
  posterior = t(equal$posterior), class = as.character(equal$class),
  made_with = paste(R.version.string, "and MASS", packageVersion("MASS"))
)
show <- function(v) if (is.character(v)) dQuote(v, FALSE) else sprintf("%.10g", v)
lines <- sapply(names(fields), function(n) sprintf('"%s": [%s]', n, toString(show(fields[[n]]))))
writeLines(c("{", paste(lines, collapse = ",\n"), "}"), "mass.json")
