; expect: not-correct
; %f may be @f itself: f(f,g) calls f(g,g), a direct recursion that nocallback does not exclude
define void @f(ptr %f,ptr %g) {
call void %f(ptr %g,ptr %g) nocallback
ret void
}
