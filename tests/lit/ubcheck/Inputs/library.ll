; A call of each of the commonest functions of the C library.
target triple = "x86_64-unknown-linux-gnu"

declare i64 @strlen(ptr)
define void @calls_strlen(ptr noundef %a0) {
  call i64 @strlen(ptr noundef %a0)
  ret void
}

declare i32 @strcmp(ptr, ptr)
define void @calls_strcmp(ptr noundef %a0, ptr noundef %a1) {
  call i32 @strcmp(ptr noundef %a0, ptr noundef %a1)
  ret void
}

declare i32 @strncmp(ptr, ptr, i64)
define void @calls_strncmp(ptr noundef %a0, ptr noundef %a1, i64 noundef %a2) {
  call i32 @strncmp(ptr noundef %a0, ptr noundef %a1, i64 noundef %a2)
  ret void
}

declare ptr @strchr(ptr, i32)
define void @calls_strchr(ptr noundef %a0, i32 noundef %a1) {
  call ptr @strchr(ptr noundef %a0, i32 noundef %a1)
  ret void
}

declare ptr @strrchr(ptr, i32)
define void @calls_strrchr(ptr noundef %a0, i32 noundef %a1) {
  call ptr @strrchr(ptr noundef %a0, i32 noundef %a1)
  ret void
}

declare ptr @strstr(ptr, ptr)
define void @calls_strstr(ptr noundef %a0, ptr noundef %a1) {
  call ptr @strstr(ptr noundef %a0, ptr noundef %a1)
  ret void
}

declare i64 @strspn(ptr, ptr)
define void @calls_strspn(ptr noundef %a0, ptr noundef %a1) {
  call i64 @strspn(ptr noundef %a0, ptr noundef %a1)
  ret void
}

declare ptr @strcat(ptr, ptr)
define void @calls_strcat(ptr noundef %a0, ptr noundef %a1) {
  call ptr @strcat(ptr noundef %a0, ptr noundef %a1)
  ret void
}

declare ptr @strncpy(ptr, ptr, i64)
define void @calls_strncpy(ptr noundef %a0, ptr noundef %a1, i64 noundef %a2) {
  call ptr @strncpy(ptr noundef %a0, ptr noundef %a1, i64 noundef %a2)
  ret void
}

declare ptr @strdup(ptr)
define void @calls_strdup(ptr noundef %a0) {
  call ptr @strdup(ptr noundef %a0)
  ret void
}

declare ptr @memcpy(ptr, ptr, i64)
define void @calls_memcpy(ptr noundef %a0, ptr noundef %a1, i64 noundef %a2) {
  call ptr @memcpy(ptr noundef %a0, ptr noundef %a1, i64 noundef %a2)
  ret void
}

declare ptr @memmove(ptr, ptr, i64)
define void @calls_memmove(ptr noundef %a0, ptr noundef %a1, i64 noundef %a2) {
  call ptr @memmove(ptr noundef %a0, ptr noundef %a1, i64 noundef %a2)
  ret void
}

declare ptr @memset(ptr, i32, i64)
define void @calls_memset(ptr noundef %a0, i32 noundef %a1, i64 noundef %a2) {
  call ptr @memset(ptr noundef %a0, i32 noundef %a1, i64 noundef %a2)
  ret void
}

declare i32 @atoi(ptr)
define void @calls_atoi(ptr noundef %a0) {
  call i32 @atoi(ptr noundef %a0)
  ret void
}

declare i64 @strtol(ptr, ptr, i32)
define void @calls_strtol(ptr noundef %a0, ptr noundef %a1, i32 noundef %a2) {
  call i64 @strtol(ptr noundef %a0, ptr noundef %a1, i32 noundef %a2)
  ret void
}

declare double @strtod(ptr, ptr)
define void @calls_strtod(ptr noundef %a0, ptr noundef %a1) {
  call double @strtod(ptr noundef %a0, ptr noundef %a1)
  ret void
}

declare i32 @strcasecmp(ptr, ptr)
define void @calls_strcasecmp(ptr noundef %a0, ptr noundef %a1) {
  call i32 @strcasecmp(ptr noundef %a0, ptr noundef %a1)
  ret void
}

declare ptr @getenv(ptr)
define void @calls_getenv(ptr noundef %a0) {
  call ptr @getenv(ptr noundef %a0)
  ret void
}

declare i32 @puts(ptr)
define void @calls_puts(ptr noundef %a0) {
  call i32 @puts(ptr noundef %a0)
  ret void
}

declare i32 @putchar(i32)
define void @calls_putchar(i32 noundef %a0) {
  call i32 @putchar(i32 noundef %a0)
  ret void
}

declare i32 @getchar()
define void @calls_getchar() {
  call i32 @getchar()
  ret void
}

declare i32 @fputs(ptr, ptr)
define void @calls_fputs(ptr noundef %a0, ptr noundef %a1) {
  call i32 @fputs(ptr noundef %a0, ptr noundef %a1)
  ret void
}

declare i32 @fputc(i32, ptr)
define void @calls_fputc(i32 noundef %a0, ptr noundef %a1) {
  call i32 @fputc(i32 noundef %a0, ptr noundef %a1)
  ret void
}

declare i32 @fflush(ptr)
define void @calls_fflush(ptr noundef %a0) {
  call i32 @fflush(ptr noundef %a0)
  ret void
}

declare i32 @fclose(ptr)
define void @calls_fclose(ptr noundef %a0) {
  call i32 @fclose(ptr noundef %a0)
  ret void
}

declare ptr @fopen(ptr, ptr)
define void @calls_fopen(ptr noundef %a0, ptr noundef %a1) {
  call ptr @fopen(ptr noundef %a0, ptr noundef %a1)
  ret void
}

declare ptr @fgets(ptr, i32, ptr)
define void @calls_fgets(ptr noundef %a0, i32 noundef %a1, ptr noundef %a2) {
  call ptr @fgets(ptr noundef %a0, i32 noundef %a1, ptr noundef %a2)
  ret void
}

declare i64 @fwrite(ptr, i64, i64, ptr)
define void @calls_fwrite(ptr noundef %a0, i64 noundef %a1, i64 noundef %a2, ptr noundef %a3) {
  call i64 @fwrite(ptr noundef %a0, i64 noundef %a1, i64 noundef %a2, ptr noundef %a3)
  ret void
}

declare i64 @fread(ptr, i64, i64, ptr)
define void @calls_fread(ptr noundef %a0, i64 noundef %a1, i64 noundef %a2, ptr noundef %a3) {
  call i64 @fread(ptr noundef %a0, i64 noundef %a1, i64 noundef %a2, ptr noundef %a3)
  ret void
}

declare i32 @printf(ptr, ...)
define void @calls_printf(ptr noundef %a0) {
  call i32 (ptr, ...) @printf(ptr noundef %a0)
  ret void
}

declare i32 @fprintf(ptr, ptr, ...)
define void @calls_fprintf(ptr noundef %a0, ptr noundef %a1) {
  call i32 (ptr, ptr, ...) @fprintf(ptr noundef %a0, ptr noundef %a1)
  ret void
}

declare i32 @sprintf(ptr, ptr, ...)
define void @calls_sprintf(ptr noundef %a0, ptr noundef %a1) {
  call i32 (ptr, ptr, ...) @sprintf(ptr noundef %a0, ptr noundef %a1)
  ret void
}

declare i32 @snprintf(ptr, i64, ptr, ...)
define void @calls_snprintf(ptr noundef %a0, i64 noundef %a1, ptr noundef %a2) {
  call i32 (ptr, i64, ptr, ...) @snprintf(ptr noundef %a0, i64 noundef %a1, ptr noundef %a2)
  ret void
}

declare i32 @sscanf(ptr, ptr, ...)
define void @calls_sscanf(ptr noundef %a0, ptr noundef %a1) {
  call i32 (ptr, ptr, ...) @sscanf(ptr noundef %a0, ptr noundef %a1)
  ret void
}

declare i32 @scanf(ptr, ...)
define void @calls_scanf(ptr noundef %a0) {
  call i32 (ptr, ...) @scanf(ptr noundef %a0)
  ret void
}

declare ptr @malloc(i64)
define void @calls_malloc(i64 noundef %a0) {
  call ptr @malloc(i64 noundef %a0)
  ret void
}

declare ptr @calloc(i64, i64)
define void @calls_calloc(i64 noundef %a0, i64 noundef %a1) {
  call ptr @calloc(i64 noundef %a0, i64 noundef %a1)
  ret void
}

declare ptr @realloc(ptr, i64)
define void @calls_realloc(ptr noundef %a0, i64 noundef %a1) {
  call ptr @realloc(ptr noundef %a0, i64 noundef %a1)
  ret void
}

declare ptr @aligned_alloc(i64, i64)
define void @calls_aligned_alloc(i64 noundef %a0, i64 noundef %a1) {
  call ptr @aligned_alloc(i64 noundef %a0, i64 noundef %a1)
  ret void
}

declare void @free(ptr)
define void @calls_free(ptr noundef %a0) {
  call void @free(ptr noundef %a0)
  ret void
}

declare void @qsort(ptr, i64, i64, ptr)
define void @calls_qsort(ptr noundef %a0, i64 noundef %a1, i64 noundef %a2, ptr noundef %a3) {
  call void @qsort(ptr noundef %a0, i64 noundef %a1, i64 noundef %a2, ptr noundef %a3)
  ret void
}

declare void @exit(i32)
define void @calls_exit(i32 noundef %a0) {
  call void @exit(i32 noundef %a0)
  ret void
}

declare void @abort()
define void @calls_abort() {
  call void @abort()
  ret void
}

declare double @sin(double)
define void @calls_sin(double noundef %a0) {
  call double @sin(double noundef %a0)
  ret void
}

declare float @powf(float, float)
define void @calls_powf(float noundef %a0, float noundef %a1) {
  call float @powf(float noundef %a0, float noundef %a1)
  ret void
}

declare double @sqrt(double)
define void @calls_sqrt(double noundef %a0) {
  call double @sqrt(double noundef %a0)
  ret void
}

declare double @floor(double)
define void @calls_floor(double noundef %a0) {
  call double @floor(double noundef %a0)
  ret void
}

declare double @cbrt(double)
define void @calls_cbrt(double noundef %a0) {
  call double @cbrt(double noundef %a0)
  ret void
}

declare double @frexp(double, ptr)
define void @calls_frexp(double noundef %a0, ptr noundef %a1) {
  call double @frexp(double noundef %a0, ptr noundef %a1)
  ret void
}

declare double @modf(double, ptr)
define void @calls_modf(double noundef %a0, ptr noundef %a1) {
  call double @modf(double noundef %a0, ptr noundef %a1)
  ret void
}

declare double @ldexp(double, i32)
define void @calls_ldexp(double noundef %a0, i32 noundef %a1) {
  call double @ldexp(double noundef %a0, i32 noundef %a1)
  ret void
}

declare i32 @abs(i32)
define void @calls_abs(i32 noundef %a0) {
  call i32 @abs(i32 noundef %a0)
  ret void
}

declare i32 @isdigit(i32)
define void @calls_isdigit(i32 noundef %a0) {
  call i32 @isdigit(i32 noundef %a0)
  ret void
}

declare i64 @write(i32, ptr, i64)
define void @calls_write(i32 noundef %a0, ptr noundef %a1, i64 noundef %a2) {
  call i64 @write(i32 noundef %a0, ptr noundef %a1, i64 noundef %a2)
  ret void
}
