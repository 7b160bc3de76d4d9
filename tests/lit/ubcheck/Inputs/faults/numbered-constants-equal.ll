; expect: not-correct
; unnamed_addr constants need not be merged
@0=private unnamed_addr constant i8 1
@1=private unnamed_addr constant i8 1
define i1 @src() {
ret i1 true
}
define i1 @tgt() {
%c=icmp eq ptr @0,@1
ret i1 %c
}
