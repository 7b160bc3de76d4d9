; expect: not-correct
; Null may be dereferenceable here, so the test tells something.
define i1 @h(ptr dereferenceable(1) %p) null_pointer_is_valid {
  %c = icmp eq ptr %p, null
  ret i1 %c
}
define i1 @k(ptr dereferenceable(1) captures(none) %p) null_pointer_is_valid {
  %c = icmp eq ptr %p, null
  ret i1 %c
}

define i1 @src(ptr  %p) null_pointer_is_valid {
  %r = call i1 @h(ptr %p)
  ret i1 %r
}
define i1 @tgt(ptr  %p) null_pointer_is_valid {
  %r = call i1 @k(ptr %p)
  ret i1 %r
}
