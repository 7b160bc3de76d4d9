@g = internal global [2 x i16] zeroinitializer
@table = internal constant ptr @g

; Nothing reads the variable, so globalopt may drop the store.
; expect: not-incorrect
define i1 @src() {
  store i16 1, ptr @g
  %r = icmp eq ptr @g, null
  ret i1 %r
}
define i1 @tgt() {
  %r = icmp eq ptr @g, null
  ret i1 %r
}

; The next call would read it.
; expect: incorrect
define i16 @src_read() {
  %second = getelementptr i16, ptr @g, i64 1
  %r = load i16, ptr %second
  store i16 1, ptr %second
  ret i16 %r
}
define i16 @tgt_read() {
  %second = getelementptr i16, ptr @g, i64 1
  %r = load i16, ptr %second
  ret i16 %r
}

; expect: incorrect
define i16 @src_table() {
  %p = load ptr, ptr @table
  %r = load i16, ptr %p
  store i16 1, ptr @g
  ret i16 %r
}
define i16 @tgt_table() {
  %p = load ptr, ptr @table
  %r = load i16, ptr %p
  ret i16 %r
}
