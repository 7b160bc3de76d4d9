; expect: not-correct
; Where null is valid, it is an address like any other, so a callee may create or free the object there.
; The target loads from it at a time when the source does not, which is then undefined.
declare void @h(ptr)

define void @src(ptr %p) null_pointer_is_valid {
  %c = icmp eq ptr %p, null
  br i1 %c, label %a, label %b
a:
  %v = load i8, ptr %p
  call void @h(ptr %p)
  ret void
b:
  ret void
}

define void @tgt(ptr %p) null_pointer_is_valid {
  %c = icmp eq ptr %p, null
  br i1 %c, label %a, label %b
a:
  call void @h(ptr %p)
  %v = load i8, ptr %p
  ret void
b:
  ret void
}
