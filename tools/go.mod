module github.com/reconcilelint/reconcilelint/tools

go 1.26.0
