@format = internal constant [3 x i8] c"%c\00"

; InstCombine does this.
; expect: not-incorrect
define void @src(i32 %x) {
  call i32 (ptr, ...) @printf(ptr @format, i32 %x)
  ret void
}
define void @tgt(i32 %x) {
  call i32 @putchar(i32 %x)
  ret void
}

; Only the target prints poison.
; expect: incorrect
define void @src_flag(i32 noundef %x) {
  %next = add i32 %x, 1
  call i32 @putchar(i32 %next)
  ret void
}
define void @tgt_flag(i32 noundef %x) {
  %next = add nsw i32 %x, 1
  call i32 @putchar(i32 %next)
  ret void
}

declare i32 @printf(ptr noundef, ...)
declare i32 @putchar(i32 noundef)
