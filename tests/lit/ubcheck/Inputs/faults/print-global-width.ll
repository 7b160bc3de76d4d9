; expect: not-incorrect
; why: Both sides write exactly the same characters, and then clear the buffers.
@f=constant [5 x i8] c"%3s\0A\00"
declare i32 @printf(ptr,...)
declare i32 @puts(ptr)
declare i32 @fputs(ptr,ptr)
@a0=global [4 x i8] zeroinitializer
@a1=global [4 x i8] zeroinitializer
define void @src(ptr noundef %o) {
  store [4 x i8] c"a\00\00\00",ptr @a0
  call i32(ptr,...) @printf(ptr @f,ptr @a0)
  store [4 x i8] zeroinitializer,ptr @a0
  store [4 x i8] zeroinitializer,ptr @a1
  ret void
}
define void @tgt(ptr noundef %o) {
  store [4 x i8] c" a\00\00",ptr @a0
  call i32(ptr,...) @printf(ptr @f,ptr @a0)
  store [4 x i8] zeroinitializer,ptr @a0
  store [4 x i8] zeroinitializer,ptr @a1
  ret void
}
