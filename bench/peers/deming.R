# Times mcr's Deming fit with its jackknife interval.
suppressMessages(library(mcr))
input <- jsonlite::fromJSON(file("stdin"))
run <- function() mcreg(input$x, input$y, method.reg = input$method, method.ci = "jackknife")
chatter <- capture.output(seconds <- replicate(3, system.time(fit <<- run())[["elapsed"]]))
cat(jsonlite::toJSON(list(ms = 1000 * median(seconds), slope = fit@para["Slope", "EST"]), auto_unbox = TRUE, digits = 12))
