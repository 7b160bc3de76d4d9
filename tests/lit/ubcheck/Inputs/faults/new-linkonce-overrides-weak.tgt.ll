; expect: incorrect
; A new weak definition makes other modules' extern_weak references non-null.
@k = linkonce global i32 1
define i32 @a() {
  ret i32 1
}

