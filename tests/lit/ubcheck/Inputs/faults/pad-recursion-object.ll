; expect: not-correct
; The pad is reached twice, by two exceptions.
declare i32 @pers(...)
@G=global i32 0
@H=global ptr null

define ptr @src(i1 noundef %c) personality ptr @pers {
  invoke void @f() to label %o unwind label %l
o:
  unreachable
l:
  %e=landingpad {ptr,i32} cleanup
  %x=extractvalue {ptr,i32} %e,0
  br i1 %c,label %m,label %n
n:
  ret ptr %x
m:
  %b=call ptr @src(i1 false)
  ret ptr %x
}
define ptr @tgt(i1 noundef %c) personality ptr @pers {
  invoke void @f() to label %o unwind label %l
o:
  unreachable
l:
  %e=landingpad {ptr,i32} cleanup
  %x=extractvalue {ptr,i32} %e,0
  br i1 %c,label %m,label %n
n:
  ret ptr %x
m:
  %b=call ptr @tgt(i1 false)
  ret ptr %b
}
declare void @f()
