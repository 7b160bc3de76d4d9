; expect: not-incorrect
; Both sides print the same text and leave the same memory.
define internal void @say(ptr %f, i32 %n) {
%r = call i32 (ptr, ...) @printf(ptr %f, i32 %n)
ret void }
@s = private constant [4 x i8] c"%d\0A\00"
@t = private constant [4 x i8] c"%x\0A\00"
declare void @uf(float)
define void @src()  {
e:
  %u = fdiv float 0.0, 0.0
  call void @uf(float %u)
  call void @say(ptr @s, i32 16)
  ret void
}
define void @tgt()  {
e:
  %u = fdiv float 0.0, 0.0
  call void @uf(float %u)
  call void @say(ptr @t, i32 22)
  ret void
}
declare i32 @printf(ptr, ...)
