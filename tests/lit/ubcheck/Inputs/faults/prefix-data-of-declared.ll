; expect: not-correct
; the LangRef reads prefix data at index -1
declare void @h()
define i32 @src() {
  %a = getelementptr inbounds i32, ptr @h, i32 -1
  %b = load i32, ptr %a, align 1
  ret i32 %b
}
define i32 @tgt() {
  ret i32 7
}
