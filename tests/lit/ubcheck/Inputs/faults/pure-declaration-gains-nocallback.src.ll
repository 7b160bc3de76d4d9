; expect: not-correct
; why: A function that touches no memory may call back into the module.
declare i8 @f(i8) memory(none) nounwind willreturn
define i8 @cb(i8 %x) memory(none) nounwind willreturn {
ret i8 %x
}
define i8 @g(i8 %x) {
%r = call i8 @f(i8 %x)
ret i8 %r
}
