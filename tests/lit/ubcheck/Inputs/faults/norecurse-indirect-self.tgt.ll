define void @f(ptr %f,ptr %g) norecurse{
call void %f(ptr %g,ptr %g) nocallback
ret void
}
