import com.google.inject.*;
import com.google.inject.matcher.Matchers;

public class Injection {
    @Singleton
    public static class Store {
        public String find() {
            return "found";
        }
    }

    public static class Shop {
        @Inject Store store;
    }

    public static void main(String[] args) {
        Injector injector = Guice.createInjector(binder -> binder.bindInterceptor(Matchers.only(Store.class),
                Matchers.any(), call -> call.proceed() + " and intercepted"));
        System.out.println(injector.getInstance(Shop.class).store.find());
    }
}
