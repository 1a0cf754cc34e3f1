package ir

// LoopExit names the type of the variable in which the body of a range over a function notes how it has left the loop.
const LoopExit = "range.exit"
