; expect: not-incorrect
; why: The callee can only learn that its operand is not null.
@a = global i8 0
@b = global i8 0
declare i8 @f(ptr readnone captures(address_is_null)) memory(read)
define i8 @src() {
%r = call i8 @f(ptr @a)
ret i8 %r
}
define i8 @tgt() {
%r = call i8 @f(ptr @b)
ret i8 %r
}
