# Writes visits_r.json from visits.csv: R's answers for what the other files here do not cover.
# visits.csv holds the scores of 70 simulated people, who gave one to three samples each.
library(lavaan)
scores <- read.csv("visits.csv")
found <- list()

for (clustered in c(FALSE, TRUE)) for (size in 4:5) {
  keys <- c("mtld", "mattr", "d", "ttr", "yule_k")[1:size]
  data <- data.frame(scale(scores[keys]), person = scores$person)
  a <- paste("f =~", paste(keys, collapse = " + "))
  fits <- lapply(c(a = a, b = paste(a, "\n mattr ~~ ttr")), function(model) {
    cfa(model, data, estimator = "MLR", std.lv = TRUE, cluster = if (clustered) "person")
  })
  name <- paste0(if (clustered) "clustered_" else "rows_", size)
  for (model in names(fits)) {
    table <- subset(standardizedSolution(fits[[model]]), op == "=~")
    found[[paste(name, model, "fit", sep = "_")]] <- fitMeasures(
      fits[[model]], c("chisq", "chisq.scaled", "cfi.scaled", "cfi.robust", "rmsea.robust"))
    found[[paste(name, model, "loadings", sep = "_")]] <- c(table$est.std, table$se)
  }
  found[[paste0(name, "_difference")]] <- lavTestLRT(fits$a, fits$b)[2, "Chisq diff"]
}

long <- transform(subset(scores, tokens >= 50), x = 42 * hdd)
summarise <- function(fit) {
  table <- coef(summary(fit))
  c(deviance(fit), sigma(fit), table[1, 1:2], table[2, 1:2])
}
line <- lm(d ~ x, long)
found$linear <- c(summary(line)$r.squared, summary(line)$fstatistic[1], summarise(line))
found$exponential <- summarise(nls(d ~ a * exp(b * x), long, start = list(a = 0.4, b = 0.15)))

short <- scores$tokens < 50
found$anova <- unlist(anova(lm(scores$d ~ short))[1, c("F value", "Pr(>F)")])
found$levene_p <- anova(lm(abs(scores$d - ave(scores$d, short)) ~ short))[1, "Pr(>F)"]
four <- scores[c("mtld", "mattr", "d", "ttr")]
found$distances <- mahalanobis(four, colMeans(four), cov(four))

rows <- sapply(found, function(values) paste(sprintf("%.10g", values), collapse = ", "))
writeLines(c("{", paste0('"', names(rows), '": [', rows, "]", collapse = ",\n"), "}"), "visits_r.json")
