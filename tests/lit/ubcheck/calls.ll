; An uninitialised local goes to foo. With noundef that is undefined; without, the result is merely undef.
; RUN: ubcheck --passes O2 %s | FileCheck %s --check-prefix=NOUNDEF
; RUN: sed 's/ noundef//' %s | ubcheck -passes=-O2 | FileCheck %s --check-prefix=PLAIN

; NOUNDEF: @main: correct
; NOUNDEF-NEXT: warning: the source is always undefined
; PLAIN: @foo: correct
; PLAIN-NEXT: @main: correct
; PLAIN-NOT: warning

define i32 @foo(i32 noundef %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %copy = load i32, ptr %slot
  %sum = add i32 %copy, 1
  ret i32 %sum
}

define i32 @main() {
  %local = alloca i32
  %value = load i32, ptr %local
  %result = call i32 @foo(i32 noundef %value)
  ret i32 %result
}
