declare ptr @memcpy(ptr noalias,ptr noalias,i64)
define void @f(ptr %p){
call ptr @memcpy(ptr %p,ptr %p,i64 4)
ret void
}
