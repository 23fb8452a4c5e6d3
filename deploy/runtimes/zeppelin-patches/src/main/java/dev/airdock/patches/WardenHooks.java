package dev.airdock.patches;

import javassist.CannotCompileException;
import javassist.CtClass;
import javassist.CtMethod;
import javassist.CtNewMethod;
import javassist.NotFoundException;
import javassist.expr.ExprEditor;
import javassist.expr.MethodCall;

/** Has Zeppelin's server tell the launcher's warden of each run, and ask it before it starts an interpreter. */
final class WardenHooks extends Patch {

    private static final String HOOKS = "dev.airdock.launcher.warden.Hooks.";
    private static final String RESOURCE = "dev.airdock.launcher.warden.WardenResource.class";
    private static final String RESULT = "org.apache.zeppelin.interpreter.InterpreterResult";

    WardenHooks() {
        super(
                "zeppelin/interpreter/InterpreterSetting",
                "zeppelin/interpreter/InterpreterSettingManager",
                "zeppelin/interpreter/remote/RemoteInterpreter",
                "zeppelin/notebook/Paragraph",
                "zeppelin/scheduler/RemoteScheduler",
                "zeppelin/server/RestApiApplication",
                "zeppelin/server/ZeppelinServer");
    }

    @Override
    void apply(CtClass patched) throws CannotCompileException, NotFoundException {
        switch (patched.getSimpleName()) {
            // Called for each setting as it is loaded, made or changed.
            case "InterpreterSetting" ->
                patched.getDeclaredMethod("postProcessing").insertAfter(HOOKS + "bind(this);");
            case "InterpreterSettingManager" ->
                patched.getDeclaredMethod("init").insertAfter(HOOKS + "loaded(this);");
            case "RemoteInterpreter" -> patched.getDeclaredMethod("open").insertBefore(HOOKS + "opening(this);");
            case "Paragraph" -> follow(patched);
            case "RemoteScheduler" -> schedule(patched);
            case "RestApiApplication" ->
                patched.getDeclaredMethod("getClasses").insertAfter("$_.add(" + RESOURCE + ");");
            default -> {
                // In 0.10 the server is itself the REST application.
                if (patched.getSuperclass().getSimpleName().equals("ResourceConfig")) {
                    patched.getDeclaredConstructor(new CtClass[0]).insertAfter("register(" + RESOURCE + ");");
                    patched.getDeclaredMethod("main").instrument(new EarlyNotebook());
                }
            }
        }
    }

    private static void follow(CtClass paragraph) throws CannotCompileException, NotFoundException {
        paragraph.getMethod("execute", "(Ljava/lang/String;Z)Z").insertBefore(HOOKS + "executing(this);");
        CtMethod run = paragraph.getMethod("jobRun", "()L" + RESULT.replace('.', '/') + ";");
        run.insertBefore(RESULT + " refusal = " + HOOKS + "starting(this); if (refusal != null) return refusal;");
        run.insertAfter("$_ = " + HOOKS + "ended(this, $_);", true);
    }

    private void schedule(CtClass scheduler) throws CannotCompileException {
        // A paragraph that was aborted as it waited keeps that mark, which would abort its next run too.
        scheduler.addMethod(CtNewMethod.make(
                "public void submit(org.apache.zeppelin.scheduler.Job job) { job.aborted = false; " + HOOKS
                        + "queued(job, getName(), queue); super.submit(job); }",
                scheduler));
        scheduler.instrument(this);
    }

    /** 0.12 sends a session's paragraphs one at a time, even those that the interpreter would run side by side. */
    @Override
    public void edit(MethodCall call) throws CannotCompileException {
        if (call.getMethodName().equals("newSingleThreadExecutor")) {
            call.replace("$_ = java.util.concurrent.Executors.newCachedThreadPool($$);");
        }
    }

    /** 0.10 waits 5 s for errors before it loads its notes and interpreters, without which the warden cannot begin. */
    private static final class EarlyNotebook extends ExprEditor {
        @Override
        public void edit(MethodCall call) throws CannotCompileException {
            if (call.getMethodName().equals("waitForAtLeastOneConstructionError")) {
                call.replace("{ org.glassfish.hk2.utilities.ServiceLocatorUtilities.getService(sharedServiceLocator, "
                        + "\"org.apache.zeppelin.notebook.Notebook\"); $_ = $proceed($$); }");
            }
        }
    }
}
