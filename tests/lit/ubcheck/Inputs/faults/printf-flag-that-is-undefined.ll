; expect: not-incorrect
; C leaves # undefined with d, though libraries ignore it.
declare i32 @printf(ptr,...)
@m=private constant [5 x i8] c"%#d\0A\00"
define void @src()  {
e:
  %r=call i32 (ptr,...) @printf(ptr @m,i32 1)
  ret void
}
define void @tgt()  {
e:
  %r=call i32 (ptr,...) @printf(ptr @m,i32 2)
  ret void
}
