; expect: not-correct
; A pointer that is stored and loaded again is still based on the argument, so the source is defined for a null %p.
; The target's nonnull makes that argument poison, and the store through it undefined.

define void @src(ptr addrspace(1) %p, ptr addrspace(1) %s, i32 noundef %key) memory(argmem: readwrite) {
  %hash = mul i32 %key, -1640531535
  %rare = icmp eq i32 %hash, 305419897
  br i1 %rare, label %body, label %skip
skip:
  ret void
body:
  store ptr addrspace(1) %p, ptr addrspace(1) %s
  %q = load ptr addrspace(1), ptr addrspace(1) %s
  store i8 0, ptr addrspace(1) %q
  ret void
}

define void @tgt(ptr addrspace(1) nonnull %p, ptr addrspace(1) %s, i32 noundef %key) memory(argmem: readwrite) {
  %hash = mul i32 %key, -1640531535
  %rare = icmp eq i32 %hash, 305419897
  br i1 %rare, label %body, label %skip
skip:
  ret void
body:
  store ptr addrspace(1) %p, ptr addrspace(1) %s
  %q = load ptr addrspace(1), ptr addrspace(1) %s
  store i8 0, ptr addrspace(1) %q
  ret void
}
