@g = thread_local global i32 0, align 64
define void @f() {
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"MaxTLSAlign", i32 128}
