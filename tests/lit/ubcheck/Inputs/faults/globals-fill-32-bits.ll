; expect: correct
; Two objects that are alive do not share an address.
target datalayout = "e-p:32:32"
@a = external global i8, align 2147483648
@b = external global i8, align 1073741824
@c = external global i8, align 1073741824
define i1 @src() {
  %r = icmp eq ptr @b, @c
  %s = icmp eq ptr @a, @c
  %t = or i1 %r, %s
  ret i1 %t
}
define i1 @tgt() {
  ret i1 false
}
