; expect: correct
; Nobody has the address of @cb until @g is 1, and nothing else writes @g.
define internal i32 @cb() {
ret i32 1
}
@g = internal global i32 0
define ptr @init() {
store i32 1, ptr @g
ret ptr @cb
}
