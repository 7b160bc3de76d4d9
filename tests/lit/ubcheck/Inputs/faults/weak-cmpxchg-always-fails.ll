; expect: not-incorrect
; A weak cmpxchg may fail spuriously, so the source may return false and store nothing. The target ignores its plain load, whose race gives only undef.
define void @k(i32 %v) {
ret void }
define i1 @src()  {
e:
  %o = cmpxchg weak ptr @g, i32 0, i32 1 monotonic monotonic
  %s = extractvalue {i32,i1} %o, 1
  ret i1 %s
}
define i1 @tgt()  {
e:
  %v = load i32, ptr @g
  call void @k(i32 %v)
  ret i1 false
}
@g = global i32 0
