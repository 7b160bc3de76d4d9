; expect: not-incorrect
; Memory model: a read is defined byte by byte. The source takes each byte from a load of its own, so it can already see them at different times.

define i8 @src(ptr %p)  {
e:
  %a=load atomic i16, ptr %p unordered, align 2
  %b=load atomic i16, ptr %p unordered, align 2
  %l=trunc i16 %a to i8
  %s=lshr i16 %b,8
  %h=trunc i16 %s to i8
  %r=xor i8 %l,%h
  ret i8 %r
}
define i8 @tgt(ptr %p)  {
e:
  %l=load atomic i8, ptr %p unordered, align 2
  %q=getelementptr i8,ptr %p,i64 1
  %h=load atomic i8, ptr %q unordered, align 1
  %r=xor i8 %l,%h
  ret i8 %r
}
