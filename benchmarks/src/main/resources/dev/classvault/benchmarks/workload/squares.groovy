def squares = (1..100).collect { it * it }
println "sum ${squares.sum()}"
