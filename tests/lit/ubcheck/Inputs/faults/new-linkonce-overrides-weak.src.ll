; expect: incorrect
; A new weak definition makes other modules' extern_weak references non-null.
define i32 @a() {
  ret i32 1
}

