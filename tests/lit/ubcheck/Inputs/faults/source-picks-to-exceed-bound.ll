; expect: incorrect
; Every run of the source that ends returns 1, whatever its freeze picks.
define i8 @src(i32 noundef %x) {
entry:
  %n = freeze i8 poison
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ult i8 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret i8 1
}
define i8 @tgt(i32 noundef %x) {
  %m = mul i32 %x, 77777
  %c = icmp eq i32 %m, 123456789
  %r = select i1 %c, i8 2, i8 1
  ret i8 %r
}
