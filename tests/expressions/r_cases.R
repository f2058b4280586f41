# Writes the cases that test_distributions.py checks, with R's answers:
#   Rscript tests/expressions/r_cases.R > tests/expressions/r_cases.tsv

families <- list(
  binom = c("10, 0.3", "1000, 0.999", "1e7, 1e-5", "5, 0", "5, 1"),
  pois = c("0.01", "4", "1e5", "1e7", "0"),
  geom = c("0.2", "1e-6", "1"),
  nbinom = c("3, 0.4", "0.1, 0.01", "5000, 0.9"),
  hyper = c("10, 7, 8", "500, 1500, 400", "1e8, 2e8, 1000", "3, 0, 2"),
  unif = c("", "-2, 5"),
  norm = c("", "3", "100, 15"),
  lnorm = c("", "2, 0.1"),
  exp = c("", "0.003"),
  gamma = c("1", "0.05, 2", "7.5, 0.1", "1e5, 3", "2e6"),
  beta = c("2, 5", "0.5, 0.5", "0.05, 30", "1000, 9090"),
  t = c("0.5", "1", "4", "29.5", "1e5"),
  chisq = c("1", "2", "300", "3e4"),
  f = c("1, 1", "2, 10", "7, 300", "2000, 40"),
  cauchy = c("", "3, 0.2"),
  logis = c("", "3, 0.2")
)
tails <- c(1e-250, 1e-60, 1e-12, 1e-4, 0.025, 0.31)

value_of <- function(source) suppressWarnings(eval(parse(text = source)))
call_of <- function(name, x, parameters, ...) {
  arguments <- c(sprintf("%.15g", x), parameters[parameters != ""], ...)
  sprintf("%s(%s)", name, paste(arguments, collapse = ", "))
}
write_case <- function(ours, theirs = ours) {
  value <- value_of(theirs)
  if (all(is.finite(value))) cat(ours, "\t", paste(sprintf("%.13g", value), collapse = " "), "\n", sep = "")
}
# R loses digits in these quantiles, so the tests check them with mpmath.
r_is_off <- function(family, p, parameters) {
  (family == "f" && p > 0 && p < 0.001) || (family == "t" && parameters == "0.5" && p >= 0.5)
}

for (family in names(families)) for (parameters in families[[family]]) {
  name <- function(prefix, suffix = "") paste0(prefix, family, suffix)
  for (p in c(0, tails, 0.5, 0.9, 1 - 1e-9, 1)) {
    if (!r_is_off(family, p, parameters)) write_case(call_of(name("q"), p, parameters))
  }
  points <- sapply(tails, function(p) c(
    value_of(call_of(name("q"), p, parameters)),
    value_of(call_of(name("q"), p, parameters, "lower.tail = FALSE"))
  ))
  points <- points[is.finite(points) & abs(points) > 1e-300 & abs(points) < 1e150]
  for (x in unique(c(-1, 0, 1, signif(points, 6)))) {
    write_case(call_of(name("d"), x, parameters))
    write_case(call_of(name("p"), x, parameters))
    write_case(
      call_of(name("p", "_upper"), x, parameters),
      call_of(name("p"), x, parameters, "lower.tail = FALSE")
    )
  }
}

on_lists <- c(
  "sum(y)", "prod(y)", "mean(y)", "var(y)", "sd(y)", "median(y)", "length(y)", "cumsum(y)",
  "min(y)", "max(y)", "max(y, 20)", "sum(y, y, 1)", "sort(y)", "head(y, 3)", "head(y)",
  "quantile(y)", "quantile(y, 0.9)", "quantile(y, seq(0, 1, 0.15))", "var(y + 1e6)",
  "pmin(y, 2)", "pmax(y, 2)", "y[2]", "y[seq(2, 4)]", "y[y > 2]", "median(head(y, 5))",
  "seq(0, 1, 0.1)", "seq(5, 1)", "seq(1, 0, -0.3)", "seq(2, 2)", "prod(dnorm(y, 2, 3))"
)
y <- c(3.5, -1, 4, 1.25, 5, 9, 2, 6.5)
for (source in on_lists) write_case(source)
