; expect: not-incorrect
; The source returns poison whatever it loads.

define range(i32 0, 0) i32 @src(ptr noundef %p) {
%v = load atomic i32, ptr %p unordered, align 4
ret i32 %v
}
define range(i32 0, 0) i32 @tgt(ptr noundef %p) {
%v = load i32, ptr %p, align 4
ret i32 %v
}
