# Times robslopes and mcr. Each job is a method and its points; the answer is [milliseconds, slope] for each.
suppressMessages({ library(jsonlite); library(robslopes); library(mcr) })

methods <- list(
  "theil-sen" = function(x, y) TheilSen(x, y, verbose = FALSE)$slope,
  equivariant = function(x, y) PassingBablok(x, y, verbose = FALSE)$slope,
  classic = function(x, y) mcreg(x, y, method.reg = "PaBa", method.ci = "analytical")@para["Slope", "EST"]
)

time_job <- function(job) {
  run <- function() methods[[job$method]](as.double(job$x), as.double(job$y))
  per_call <- function(calls) {
    start <- Sys.time()
    for (i in seq_len(calls)) slope <<- run()
    as.double(Sys.time() - start, units = "secs") * 1e3 / calls
  }
  slope <- NA
  calls <- 1
  while ((first <- per_call(calls)) * calls < 20) calls <- calls * 2
  c(median(c(first, per_call(calls), per_call(calls))), slope)
}

jobs <- fromJSON(file("stdin"), simplifyDataFrame = FALSE)
cat(toJSON(lapply(jobs, time_job), digits = NA))
