@text = internal constant [3 x i8] c"\FFa\00"

define i1 @f(i32 %c) {
  %found = call ptr @memchr(ptr @text, i32 %c, i64 2)
  %r = icmp eq ptr %found, null
  ret i1 %r
}

declare ptr @memchr(ptr noundef, i32 noundef, i64 noundef)
