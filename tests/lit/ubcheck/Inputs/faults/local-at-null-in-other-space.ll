; expect: incorrect
; Outside address space 0, a local may lie at null.
target datalayout = "A5"
define i1 @src() {
  %a = alloca i8, addrspace(5)
  %r = icmp eq ptr addrspace(5) %a, null
  %n = xor i1 %r, %r
  ret i1 %n
}
define i1 @tgt() {
  %a = alloca i8, addrspace(5)
  %r = icmp eq ptr addrspace(5) %a, null
  ret i1 %r
}
