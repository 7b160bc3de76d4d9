; expect: not-correct
; noalias result pure swapped
declare ptr @get() memory(none) nounwind willreturn
define i8 @src(ptr %p) {
%a = call noalias ptr @get()
%b = call ptr @get()
store i8 1, ptr %b
%v = load i8, ptr %b
ret i8 %v
}
define i8 @tgt(ptr %p) {
%a = call noalias ptr @get()
%b = call ptr @get()
store i8 1, ptr %b
%v = load i8, ptr %a
ret i8 %v
}
