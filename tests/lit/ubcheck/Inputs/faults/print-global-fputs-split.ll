; expect: not-incorrect
; why: Both sides write exactly the same characters, and then clear the buffers.
@f=constant [2 x i8] c"\0A\00"
declare i32 @printf(ptr,...)
declare i32 @puts(ptr)
declare i32 @fputs(ptr,ptr)
@a0=global [4 x i8] zeroinitializer
@a1=global [4 x i8] zeroinitializer
define void @src(ptr noundef %o) {
  store [4 x i8] c"ab\00\00",ptr @a0
  store [4 x i8] c"c\00\00\00",ptr @a1
  call i32 @fputs(ptr @a0,ptr %o)
  call i32 @fputs(ptr @a1,ptr %o)
  store [4 x i8] zeroinitializer,ptr @a0
  store [4 x i8] zeroinitializer,ptr @a1
  ret void
}
define void @tgt(ptr noundef %o) {
  store [4 x i8] c"a\00\00\00",ptr @a0
  store [4 x i8] c"bc\00\00",ptr @a1
  call i32 @fputs(ptr @a0,ptr %o)
  call i32 @fputs(ptr @a1,ptr %o)
  store [4 x i8] zeroinitializer,ptr @a0
  store [4 x i8] zeroinitializer,ptr @a1
  ret void
}
