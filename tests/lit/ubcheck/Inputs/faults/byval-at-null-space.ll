; expect: not-correct
; Outside address space 0, the copy may lie at null; the source always gives false.
target datalayout = "A5"

define i1 @src(ptr addrspace(5) byval(i32) %p) {
  ret i1 false
}
define i1 @tgt(ptr addrspace(5) byval(i32) %p) {
  %r = icmp eq ptr addrspace(5) %p, null
  ret i1 %r
}
