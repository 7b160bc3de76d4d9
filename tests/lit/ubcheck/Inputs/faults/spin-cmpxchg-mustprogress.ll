; expect: not-incorrect
; spin cmpxchg mustprogress

define void @src(ptr %p)  {
br label %l
l:
%c = cmpxchg ptr %p, i8 0, i8 1 seq_cst seq_cst
%k = extractvalue {i8,i1} %c, 1
br i1 %k, label %e, label %l
e:
ret void
}
define void @tgt(ptr %p) mustprogress {
br label %l
l:
%c = cmpxchg ptr %p, i8 0, i8 1 seq_cst seq_cst
%k = extractvalue {i8,i1} %c, 1
br i1 %k, label %e, label %l
e:
ret void
}
