; Much that the oracle does not model, around one wrong fold in @guilty.
target triple = "x86_64-pc-linux-gnu"

module asm "nop"

$shared_helper = comdat any

@counter = dso_local global i32 0, section "counters"
@table = private constant [1 x ptr] [ptr @shared_helper]
@second_name = alias i32 (i32), ptr @shared_helper
@unused_name = alias i32, ptr @counter

declare i32 @personality(...)
declare void @unused_declaration()

define linkonce_odr i32 @shared_helper(i32 %x) noinline comdat personality ptr @personality !dbg !5 {
  %slot = alloca i32
  store i32 %x, ptr %slot, !dbg !7
  %y = load i32, ptr %slot, !tbaa !0
  ret i32 %y
}

define i32 @guilty(i32 noundef %x, ptr noalias %p, i8 %spare) personality ptr @personality {
entry:
  %y = invoke i32 @second_name(i32 %x) to label %fine unwind label %caught

fine:
  %v = load volatile <2 x i8>, ptr %p, !tbaa !0
  %w = udiv <2 x i8> %v, <i8 3, i8 5>
  store volatile <2 x i8> %w, ptr %p
  br label %next

next:
  %z = mul nsw i32 %y, 3
  %unused = add i32 %z, 1
  %old = atomicrmw add ptr @counter, i32 %z syncscope("agent") seq_cst
  switch i32 %old, label %done [
    i32 1, label %out
  ]

caught:
  %pad = landingpad { ptr, i32 } cleanup
  br label %done

out:
  ret i32 7

done:
  %r = phi i32 [ %old, %next ], [ -1, %caught ]
  ret i32 %r
}


!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!4}

!0 = !{!1, !1, i64 0}
!1 = !{!"char", !{!"root"}}
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3, emissionKind: FullDebug)
!3 = !DIFile(filename: "a.c", directory: "/")
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = distinct !DISubprogram(name: "shared_helper", file: !3, type: !6, spFlags: DISPFlagDefinition, unit: !2)
!6 = !DISubroutineType(types: !{})
!7 = !DILocation(line: 1, scope: !5)
