; expect: not-correct
; the plain load races

define i32 @src(ptr %p) {
  %a = cmpxchg ptr %p, i32 0, i32 1 monotonic monotonic
  %b = extractvalue {i32,i1} %a, 1
  br i1 %b, label %y, label %n
  y:
  ret i32 1
  n:
  ret i32 0
}
define i32 @tgt(ptr %p) {
  %a = cmpxchg ptr %p, i32 0, i32 1 monotonic monotonic
  %b = extractvalue {i32,i1} %a, 1
  br i1 %b, label %y, label %n
  y:
  %v = load i32, ptr %p
  ret i32 %v
  n:
  ret i32 0
}
