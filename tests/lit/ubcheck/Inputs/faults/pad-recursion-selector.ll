; expect: not-correct
; The pad is reached twice, by two exceptions.
declare i32 @pers(...)
@G=global i32 0
@H=global ptr null

define i32 @src(i1 noundef %c) personality ptr @pers {
  invoke void @f() to label %o unwind label %l
o:
  unreachable
l:
  %e=landingpad {ptr,i32} cleanup
  %s=extractvalue {ptr,i32} %e,1
  br i1 %c,label %m,label %n
n:
  ret i32 %s
m:
  %b=call i32 @src(i1 false)
  ret i32 %s
}
define i32 @tgt(i1 noundef %c) personality ptr @pers {
  invoke void @f() to label %o unwind label %l
o:
  unreachable
l:
  %e=landingpad {ptr,i32} cleanup
  %s=extractvalue {ptr,i32} %e,1
  br i1 %c,label %m,label %n
n:
  ret i32 %s
m:
  %b=call i32 @tgt(i1 false)
  ret i32 %b
}
declare void @f()
